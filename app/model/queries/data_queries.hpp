// What the window asks about whole data, files and the engine itself.
#pragma once

#include "app/model/node_state.hpp"
#include "app/model/queries/lane.hpp"
#include "app/model/queries/table_queries.hpp"

namespace warplens::model {

struct Contrast {
  /// A volume shows these values from black to white.
  Interval window{0, 1};
  /// Its values up to this are mostly dark background.
  double background = 0;
};

/// Gives that of a prepared volume, or of another channel.
struct ContrastQuery {
  static constexpr Lane lane = Lane::views;
  using Answer = Contrast;

  NodeId volume{};
};

/// It is what the window needs to know of new data in order to show something of interest.
struct Profile {
  /// It has the parameters that each analysis starts with, if it is offered.
  std::map<std::string, Json> suggestions;
  /// A table has these columns with values, the most interesting first.
  std::vector<std::string> columnsByInterest;
  /// Its first scatter plot has these two, if there are two.
  std::optional<PairData> axes;
  Contrast contrast;
  /// It says so if a volume has no two values that differ.
  std::string emptiness;
};

struct ProfileQuery {
  static constexpr Lane lane = Lane::files;
  using Answer = Profile;

  NodeId data{};
};

struct Details {
  /// It has the public fields that --json prints.
  Json report;
  /// A readable summary has this below the headlines.
  TextGrid grid;
  /// Where the grid's rows stand for rows of the table, these select them.
  std::vector<std::string> conditions;
};

struct DetailsQuery {
  static constexpr Lane lane = Lane::views;
  using Answer = Details;

  NodeId step{};
};

/// Computes a node that is not in the window's document. What the two have in common is not computed again.
struct EvaluateQuery {
  static constexpr Lane lane = Lane::analyses;
  using Answer = ResultInfo;

  std::vector<Node> nodes;
  NodeId target{};
};

/// It has its own nodes, so that it writes what was asked for whatever is edited or closed meanwhile.
struct ExportQuery {
  static constexpr Lane lane = Lane::files;
  using Answer = std::monostate;

  std::vector<Node> nodes;
  Port target;
  std::filesystem::path path;
  bool guardFormulas = true;
  bool keepsCrop = false;
};

struct GreyImage {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> levels;
};

struct FilePreview {
  /// It goes as far as reading came.
  io::Findings found;
  std::optional<Failure> failure;
  std::vector<io::Note> notes;
  /// A table has its first rows, and a volume its middle slice.
  std::optional<RowPage> rows;
  std::optional<GreyImage> slice;
  ScalarType voxelType = ScalarType::uint8;
  /// The data would go there, where there is that much memory.
  bool onGpu = false;
  Index memory = 0;
};

struct PreviewQuery {
  static constexpr Lane lane = Lane::files;
  using Answer = FilePreview;

  std::filesystem::path path;
  Json options;
  /// Pasted text takes the place of the file.
  std::shared_ptr<const std::string> cells;
};

struct GpuInfo {
  int number = 0;
  std::string name;
  Index memory = 0;
};

struct EngineStatus {
  /// It is text such as "NVIDIA H100", or "CPU, 8 threads" and why no GPU is used.
  std::string backend;
  bool onGpu = false;
  /// It says why the machine has no GPU to use, if one was looked for.
  std::string gpuProblem;
  /// These are in bytes.
  Index gpuInUse = 0;
  Index gpuBudget = 0;
  Index spilled = 0;
  Index hostInUse = 0;
  /// These two are filled in on request. The first has a name and a text for the driver, and for each GPU.
  TextGrid devices;
  std::vector<GpuInfo> gpus;
};

struct StatusQuery {
  static constexpr Lane lane = Lane::views;
  using Answer = EngineStatus;

  bool listsDevices = false;
};

}  // namespace warplens::model
