# scripts/setup installs every library: the sources in deps/, and the rest from the system.
add_library(belay_header_libraries INTERFACE)
foreach(header nlohmann/json.hpp toml++/toml.h CLI/CLI.hpp fmt/core.h tl/expected.hpp
    yaml-cpp/parser.h sha2.h)
  string(MAKE_C_IDENTIFIER "BELAY_${header}" folder)
  find_path(${folder} ${header} REQUIRED)
  target_include_directories(belay_header_libraries SYSTEM INTERFACE ${${folder}})
endforeach()

find_package(PkgConfig REQUIRED)
if(BELAY_STATIC)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
endif()
find_library(BELAY_STEMMER stemmer REQUIRED)
find_library(BELAY_UTF8PROC utf8proc REQUIRED)
find_library(BELAY_YAML yaml-cpp REQUIRED)
find_library(BELAY_SQLITE sqlite3 REQUIRED)
find_library(BELAY_MD md REQUIRED)
find_library(BELAY_ZSTD zstd REQUIRED)
pkg_check_modules(RE2 REQUIRED re2)
if(BELAY_STATIC)
  set(BELAY_RE2 ${RE2_STATIC_LDFLAGS})
  # SQLite names dlopen for extensions, which stay off. Static glibc warns of it at every link.
  list(APPEND BELAY_SQLITE -Wl,--wrap=dlopen,--defsym=__wrap_dlopen=abort)
else()
  set(BELAY_RE2 ${RE2_LDFLAGS})
endif()

if(APPLE)
  find_library(BELAY_MD4C md4c REQUIRED)
else()
  # Debian ships no static md4c, so its source package is built.
  add_library(belay_md4c STATIC ${PROJECT_SOURCE_DIR}/deps/md4c/src/md4c.c)
  target_include_directories(belay_md4c SYSTEM PUBLIC ${PROJECT_SOURCE_DIR}/deps/md4c/src)
  set(BELAY_MD4C belay_md4c)
endif()

# Debian's tree-sitter is too old for this grammar, so both are built from their makers' sources.
set(tree_sitter ${PROJECT_SOURCE_DIR}/deps/node_modules/tree-sitter/vendor/tree-sitter/lib)
set(bash_grammar ${PROJECT_SOURCE_DIR}/deps/node_modules/tree-sitter-bash/src)
add_library(belay_bash_grammar STATIC
  ${tree_sitter}/src/lib.c ${bash_grammar}/parser.c ${bash_grammar}/scanner.c)
target_include_directories(belay_bash_grammar SYSTEM PUBLIC ${tree_sitter}/include
  PRIVATE ${tree_sitter}/src)
if(BELAY_SANITIZE AND CMAKE_C_COMPILER_ID MATCHES Clang)
  # The grammar declares a callback with `()` that the runtime calls as `(void)`.
  target_compile_options(belay_bash_grammar PRIVATE -fno-sanitize=function)
endif()
