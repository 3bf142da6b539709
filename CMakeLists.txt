cmake_minimum_required(VERSION 3.22)
project(belay VERSION 0.2.0 LANGUAGES CXX C)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

option(BELAY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BELAY_WERROR "Treat compiler warnings as errors" OFF)
option(BELAY_TESTS "Define the unit tests, which need GoogleTest and rapidcheck" OFF)

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layer.cmake)

# Bottom to top. A layer sees the headers of those it USES, and no others.
belay_layer(util LIBRARIES belay_header_libraries ${BELAY_ZSTD} ${BELAY_MD4C})
belay_layer(text USES util LIBRARIES ${BELAY_STEMMER} ${BELAY_UTF8PROC})
belay_layer(shell USES util LIBRARIES belay_bash_grammar)
belay_layer(core USES util)
belay_layer(state USES core text LIBRARIES ${BELAY_RE2})
belay_layer(hosts USES state LIBRARIES ${BELAY_MD})
belay_layer(topics USES state text shell)
belay_layer(memory USES state text LIBRARIES ${BELAY_SQLITE} ${BELAY_YAML})
belay_layer(evidence USES topics)
belay_layer(lint USES state shell LIBRARIES ${BELAY_YAML})
belay_layer(rules USES state shell)
belay_layer(recap USES hosts memory shell)
belay_layer(fixes USES hosts memory evidence)
belay_layer(guards USES fixes evidence lint rules recap)
belay_layer(engine USES guards hosts)
belay_layer(launch USES hosts evidence)
belay_layer(setup USES hosts LIBRARIES ${BELAY_MD})
belay_layer(mcp USES memory hosts)
belay_layer(insight USES engine setup launch)
belay_layer(report USES hosts)
belay_layer(audit USES hosts memory rules)
belay_layer(cli USES mcp insight report audit)
# toml++'s test for white space calls a case unreachable that accented letters reach. Each of its
# other cases answers rightly for them, and a test holds the built program to that.
set_source_files_properties(src/util/toml.cpp PROPERTIES COMPILE_OPTIONS
  "$<$<BOOL:${BELAY_SANITIZE}>:-fno-sanitize=unreachable,return>")
# This file defines a macro of fmt before it includes fmt.
set_source_files_properties(src/util/format.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(src/cli/main.cpp PROPERTIES
  COMPILE_DEFINITIONS BELAY_VERSION="${PROJECT_VERSION}")

add_executable(belay src/main.cpp)
target_link_libraries(belay PRIVATE belay_cli)
if(BELAY_STATIC)
  # Code and constants share one segment, which saves a mapping and its page faults.
  target_link_options(belay PRIVATE -static -Wl,--gc-sections,-z,noseparate-code)
endif()
if(BELAY_STATIC AND CMAKE_BUILD_TYPE STREQUAL Release)
  # Linux caches a copy in larger pages than the linker's scattered writes, and starts it sooner.
  add_custom_command(TARGET belay POST_BUILD COMMAND cp belay belay.new COMMAND mv belay.new belay)
endif()

if(BELAY_TESTS)
  add_subdirectory(tests/unit)
endif()

add_executable(belay_race EXCLUDE_FROM_ALL bench/race.cpp)
target_compile_options(belay_race PRIVATE ${BELAY_WARNINGS})
if(BELAY_STATIC)
  target_link_options(belay_race PRIVATE -static)
endif()

file(GLOB fuzz_sources CONFIGURE_DEPENDS tests/fuzz/*.cpp)
add_executable(belay_fuzz EXCLUDE_FROM_ALL ${fuzz_sources})
target_link_libraries(belay_fuzz PRIVATE belay_rules belay_evidence belay_hosts belay_memory)
target_link_options(belay_fuzz PRIVATE -fsanitize=fuzzer)
