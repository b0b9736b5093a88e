// What the window asks of the engine that applies some data's steps to many files.
#pragma once

#include "app/model/node.hpp"
#include "app/model/queries/lane.hpp"

namespace warplens::model {

/// It is what one file adds to a pooled table. It waits on the disk, and so outlasts the engine.
struct PooledPart {
  std::string table;
  std::filesystem::path path;
};

/// It is all that a batch keeps of one file.
struct FileResults {
  std::string name;
  bool isCancelled = false;
  std::vector<std::string> errors;
  std::vector<std::string> notes;
  /// A volume's lengths are in this.
  std::string unit;
  /// It has the steps' results by the names of their columns.
  Json numbers = Json::object();
  /// It names the one of those that the steps lead up to, if they have any.
  std::string mainNumber;
  std::vector<PooledPart> parts;
};

struct ApplyStepsQuery {
  static constexpr Lane lane = Lane::analyses;
  using Answer = FileResults;

  std::vector<Node> nodes;
  NodeId source{};
  bool poolsRows = false;
  /// This file takes the place of the source's, and is called by that name in the tables.
  std::filesystem::path input;
  std::string name;
  /// The paths of its parts start with this.
  std::filesystem::path partStem;
};

struct BatchTables {
  struct Written {
    std::filesystem::path path;
    std::int64_t rows = 0;
  };

  /// The one with a row for each file is first.
  std::vector<Written> tables;
  std::vector<std::string> errors;
  std::vector<std::string> notes;
};

struct PoolQuery {
  static constexpr Lane lane = Lane::files;
  using Answer = BatchTables;

  std::vector<FileResults> files;
  std::filesystem::path folder;
};

}  // namespace warplens::model
