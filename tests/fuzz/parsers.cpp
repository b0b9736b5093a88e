// For libFuzzer. An input's first byte picks the parser, its second the options, and the rest is what is
// parsed. A parser may refuse it, but must not crash, hang or allocate on its word.
#include <format>

#include "app/io/arrays/lzf.hpp"
#include "app/io/dicom/lengths.hpp"
#include "app/io/files.hpp"
#include "app/io/images/ome.hpp"
#include "app/io/images/tiff_description.hpp"
#include "base/expression/syntax.hpp"
#include "base/format.hpp"
#include "compute/core/host_memory.hpp"
#include "tests/io/workbook.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplens::test {
namespace {

const ScratchFolder& scratch() {
  static const ScratchFolder folder;
  return folder;
}

void readWithOptions(const std::filesystem::path& path, unsigned bits) {
  const auto has = [bits](int bit) { return (bits >> bit & 1) != 0; };
  io::ReadOptions options{.skipRagged = has(0), .straysMissing = has(1), .transpose = has(0)};
  if (has(2)) options.decimal = ',';
  if (has(2)) options.stride = {2, 1, 3};
  if (has(3)) options.skipFooter = options.channel = 1;
  if (has(4)) options.types = {{"a", has(5) ? "date" : "int8"}};
  if (has(5)) options.frame = 0;
  if (has(6)) options.encoding = "windows-1252";

  const Executor executor(Device::cpu);
  const auto contents =
      has(7) ? io::previewFile(executor, path, options).contents : io::readFile(executor, path, options);
  const Table* table = contents ? std::get_if<Table>(&contents->data) : nullptr;
  for (const Column& column : table != nullptr ? table->columns : std::vector<Column>()) {
    if (column.values.size() != table->rows()) std::abort();
    for (Index row = 0; row < std::min<Index>(table->rows(), 100); ++row) formatCell(column, row);
  }
}

struct Parser {
  std::function<void(std::string_view bytes, unsigned options)> parse;
  std::vector<std::string> seeds;
};

Parser ofFile(const std::string& name, std::vector<std::string> seeds) {
  return {[name](std::string_view bytes, unsigned options) {
            readWithOptions(scratch().write(name, bytes), options);
          },
          std::move(seeds)};
}

std::string written(const std::string& name, const Dataset& data) {
  io::writeFile(Executor(Device::cpu), scratch() / name, data);
  return scratch().read(name);
}

std::string smallMrc() {
  std::array<int, 256 + 6> words{3, 2, 1, 2, 0, 0, 0, 3, 2, 1};
  std::ranges::copy(std::array{1, 2, 3}, words.begin() + 16);
  return {reinterpret_cast<const char*>(words.data()), sizeof(words)};
}

std::string smallNifti2() {
  std::array<Index, 68 + 6> words{0x322B6E'0000'021C, Index{4} << 32, 3, 3, 2, 1};
  words[21] = 544;
  return {reinterpret_cast<const char*>(words.data()), sizeof(words)};
}

std::vector<Parser> makeParsers() {
  const Array values(Executor(Device::cpu).filled<std::uint16_t>(24, 1));
  const Volume volume{{4, 3, 2}, values, {.unit = "mm", .anatomical = true}};
  const auto sheet = [](std::string_view rows, unsigned options) {
    writeWorkbook(scratch() / "a.xlsx",
                  {.sheets = {{"A", std::string(rows)}}, .strings = "<si><t>a</t></si>"});
    readWithOptions(scratch() / "a.xlsx", options);
  };
  const auto styles = [](std::string_view code, unsigned options) {
    writeWorkbook(scratch() / "a.xlsx", {.sheets = {{"A", R"(<row><c s="4"><v>1.5</v></c></row>)"}},
                                         .ownFormat = std::string(code)});
    readWithOptions(scratch() / "a.xlsx", options);
  };
  const auto rawName = [](std::string_view name, unsigned options) {
    const auto path = scratch().write(
        std::string(name.substr(0, name.find_first_of(std::string_view("/\0", 2))).substr(0, 200)) + ".raw",
        std::string(48, 'x'));
    const std::shared_ptr<void> remover(nullptr, [&](void*) { std::filesystem::remove(path); });
    readWithOptions(path, options);
  };
  const auto description = [](std::string_view text, unsigned options) {
    std::ignore = io::TiffDescription::parse(text, 1 + options % 3).pages();
    if (io::isOmeXml(text)) io::parseOme(text, "a.tif", 1 + options);
  };
  const auto lzf = [](std::string_view packed, unsigned room) {
    std::vector<std::uint8_t> to(room);
    io::unpackLzf({reinterpret_cast<const std::uint8_t*>(packed.data()), packed.size()}, to);
  };
  const auto dicomLengths = [](std::string_view bytes, unsigned /*options*/) {
    io::requirePlausibleLengths(scratch().write("a.dcm", bytes));
  };
  const auto zarr = [](std::string_view files, unsigned options) {
    const std::filesystem::path image = scratch() / "a.zarr";
    remove_all(image);
    create_directories(image / "0");
    const bool isVersion3 = files.find("node_type") != std::string_view::npos;
    for (const char* name :
         {isVersion3 ? "zarr.json" : ".zattrs", isVersion3 ? "0/zarr.json" : "0/.zarray"}) {
      scratch().write(std::format("a.zarr/{}", name), files.substr(0, files.find('\n')));
      files.remove_prefix(std::min(files.find('\n'), files.size() - 1) + 1);
    }
    scratch().write("a.zarr/.zgroup", "{}");
    scratch().write("a.zarr/0/0.0", files);
    // Chunks that are not stored make a volume of any size a sound one.
    limitHostMemory(hostMemoryInUse() + (1 << 16));
    const std::shared_ptr<void> lifter(nullptr, [](void*) { limitHostMemory({}); });
    readWithOptions(image, options);
  };
  const std::string multiscales =
      R"({"multiscales": [{"axes": [{"name": "y", "unit": "nanometer"}, "x"], "datasets": [{"path": "0", )"
      R"("coordinateTransformations": [{"type": "scale", "scale": [1, 2]}]}]}], "omero": {"channels": []}})";
  const auto formula = [](std::string_view text, unsigned /*options*/) {
    expression::renamed(std::string(text), {{"x", "a b"}});
  };
  return {
      ofFile("a.csv", {"Title\n\na;b;c\n;kg;\n1,5;\"x\"\"\ny\";03/04/25 1:02 PM\n(2);$3;NA\nTotal;3;\n",
                       "#a b\n1 yes\n2e3 no\nlost no\n4 no\n", "a,b\r\n2024-01-15T10:00:00Z,007\r\n1\r\n"}),
      ofFile("a.npy", {written("a.npy", volume), written("a.npy", Table{{{"a", values}, {"b", values}}})}),
      ofFile("a.nii", {written("a.nii", volume), smallNifti2()}),
      ofFile("a.mrc", {smallMrc()}),
      ofFile("a.tif", {written("a.tif", volume)}),
      {sheet,
       {R"(<row r="2"><c r="B2" t="s"><v>0</v></c><c t="inlineStr"><is><t>_x000A_</t></is></c></row>)"
        R"(<row><c r="B3" s="1"><v>45000.5</v></c><c t="b"><f>1</f><v>1</v></c></row>)"}},
      {styles, {"[h]:mm&quot;d&quot;\\-_("}},
      {rawName, {"a_4x3x2_uint16", "b 04_03_4 f32"}},
      {description,
       {"ImageJ=1\nimages=6\nslices=3\nchannels=2\nunit=micron\nspacing=2\ncf=0\nc1=2\n",
        R"(<OME><Pixels DimensionOrder="XYCZT" SizeZ="2" SizeC="2" PhysicalSizeX="1" PhysicalSizeXUnit="nm">)"
        R"(<TiffData IFD="1" FirstZ="1" PlaneCount="2"><UUID FileName="a.tif">u</UUID></TiffData>)",
        R"({"shape": [2, 3, 4, 5], "axes": "CZYX"})"}},
      {lzf, {"\1ab \1"}},
      {dicomLengths, {"12345678"}},
      {formula, {R"(if(`a b` > 1e3 and not x in (1, "t"), -x^2, 0 < y <= 3))"}},
      {zarr,
       {multiscales + "\n" +
            R"({"shape": [3, 2], "chunks": [2, 2], "dtype": ">u2", "order": "F", "fill_value": 1})"
            "\n12345678",
        R"({"node_type": "group", "attributes": {"ome": )" + multiscales + "}}\n" +
            R"({"node_type": "array", "shape": [3, 2], "data_type": "float16", "fill_value": "NaN", )"
            R"("chunk_grid": {"name": "regular", "configuration": {"chunk_shape": [2, 2]}}, )"
            R"("chunk_key_encoding": "v2", "codecs": [{"name": "sharding_indexed", "configuration": )"
            R"({"chunk_shape": [1, 2], "index_codecs": ["bytes"], "codecs": ["bytes", "zstd"]}}]})"
            "\n" +
            std::string(32, '\xFF')}}};
}

const std::vector<Parser>& parsers() {
  static const std::vector<Parser> all = makeParsers();
  return all;
}

}  // namespace

/// Seeds the corpus, which is the last argument.
// NOLINTNEXTLINE(readability-identifier-naming, readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::filesystem::path corpus = (*argv)[*argc - 1];
  for (std::size_t i = 0; i < parsers().size() && is_directory(corpus); ++i) {
    for (int number = 0; const std::string& seed : parsers()[i].seeds)
      std::ofstream(corpus / std::format("seed-{}-{}", i, number++)) << static_cast<char>(i) << '\0' << seed;
  }
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  const std::string_view bytes(reinterpret_cast<const char*>(data) + 2, size - 2);
  try {
    parsers()[data[0] % parsers().size()].parse(bytes, data[1]);
  } catch (const Error& error) {
    // An exception of the standard library's that has become a message is a fault too.
    for (const char* sign : {"basic_string", "::_M_", "::at"}) {
      if (std::string_view(error.what()).find(sign) != std::string_view::npos &&
          bytes.find(sign) == std::string_view::npos)
        throw;
    }
  }
  return 0;
}

}  // namespace warplens::test
