# Writes OUTPUT, which defines the name of the build: VERSION, and a hash of the files that NAMES lists.
file(READ "${NAMES}" names)
string(STRIP "${names}" names)
foreach(name IN LISTS names)
  file(SHA256 "${name}" hash)
  string(APPEND hashes "${name} ${hash}\n")
endforeach()
string(SHA256 hash "${hashes}")
string(SUBSTRING "${hash}" 0 16 hash)
file(WRITE "${OUTPUT}" "#include \"app/remote/link/greeting.hpp\"

const char* warplens::remote::buildName() {
  return \"${VERSION}-${hash}\";
}
")
