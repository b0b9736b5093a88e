#pragma once

#include "app/io/basics/read_options.hpp"
#include "app/model/view_data.hpp"
#include "base/error.hpp"

namespace warplens::model {

/// It is one of a result's main numbers, ready to read.
struct Headline {
  std::string label;
  std::string text;
  /// The text only says where in the window to get the number.
  bool isHint = false;
};

/// It has rows of text, with a heading first.
using TextGrid = std::vector<std::vector<std::string>>;

/// Gives text such as "141,414 (1.5 %)".
std::string formatShare(Index part, Index whole);

/// It is the parameter of the note that a file's data is not as its fingerprint says.
inline constexpr const char* changedNote = "fingerprint";

struct VolumeInfo {
  /// These two are of the whole, of which the volume may be a crop.
  Shape shape{};
  Geometry geometry;
  Box box;
  ScalarType type = ScalarType::float32;
  Key key = 0;

  [[nodiscard]] Box wholeBox() const { return {{}, shape}; }
  [[nodiscard]] bool isCropped() const { return box != wholeBox(); }
};

/// It is the part of a node's result that the window gets.
struct ResultInfo {
  std::vector<Headline> headlines;
  /// The user may not expect these things of the run.
  std::vector<io::Note> notes;
  /// The run used these values for parameters that may be left to it.
  Json chosen = Json::object();
  /// These parameters repeat this very result, and are to take the place of those that it was asked with.
  Json settled = Json::object();
  /// These parameters have no bearing on this data.
  std::vector<std::string> unused;
  /// It says in a line what the step has done, such as "miles < 200; 984,906 left".
  std::string line;
  /// The fields that are listed by the result have these choices.
  std::map<std::string, std::vector<Choice>> offered;
  ViewData view;
  /// It is set if the main output is a volume.
  std::optional<VolumeInfo> volume;
  /// It is set for a file.
  std::string fingerprint;
  Key key = 0;
  bool isOfSomeRows = false;
  /// The run has not ended yet.
  bool isPreview = false;
  /// The preview of a file has all rows of some columns, and this many are still to be read.
  Index columnsToCome = 0;
  /// A volume's file that has several channels has their names, and says which one was read.
  std::vector<std::string> channels;
  Index channel = 0;
};

struct Failure {
  std::string message;
  /// Another value of this parameter would mend it.
  std::string parameter;
  std::optional<TextPlace> place;

  static Failure from(const std::exception_ptr& error);
};

enum class Status : std::uint8_t {
  incomplete,  ///< A required field is still blank
  computing,
  ready,
  failed,
  cancelled
};

struct NodeState {
  Status status = Status::computing;
  /// It is the latest to arrive, and is of the present parameters only when the status is ready.
  std::shared_ptr<const ResultInfo> result;
  Failure failure;
  /// It is how long the last run to finish took.
  std::optional<double> milliseconds;
  /// It identifies all that the node reads, whatever its parameters.
  Key inputKey = 0;

  /// Tells whether the result is that of the parameters, or will be.
  [[nodiscard]] bool isOnTrack() const { return status == Status::ready || status == Status::computing; }
};

}  // namespace warplens::model
