# The headers that nearly every source file includes. None is belay's own, so an edit never
# invalidates the precompiled header. Sources still include what they use.
set(BELAY_PRECOMPILED_HEADERS <algorithm> <array> <chrono> <cmath> <cstdint> <functional> <map>
  <memory> <optional> <set> <span> <string> <string_view> <unordered_map> <variant> <vector>
  <fmt/core.h> <tl/expected.hpp>)

# Defines a target whose only output is a precompiled header of ARGN, for others to REUSE_FROM.
function(belay_add_precompiled_header name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE belay_header_libraries)
  target_compile_options(${name} PRIVATE ${BELAY_WARNINGS})
  target_precompile_headers(${name} PRIVATE ${ARGN})
endfunction()

belay_add_precompiled_header(belay_pch ${BELAY_PRECOMPILED_HEADERS})

# Builds src/NAME as a library. Its include path holds a link to that one folder, so an include
# that goes against the layering does not compile.
function(belay_layer name)
  cmake_parse_arguments(layer "" "" "USES;LIBRARIES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
  add_library(belay_${name} STATIC ${sources})

  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${name} ${view}/${name} SYMBOLIC)
  target_include_directories(belay_${name} PUBLIC ${view})

  list(TRANSFORM layer_USES PREPEND belay_)
  target_link_libraries(belay_${name} PUBLIC ${layer_USES} ${layer_LIBRARIES})
  target_compile_options(belay_${name} PRIVATE ${BELAY_WARNINGS})
  target_precompile_headers(belay_${name} REUSE_FROM belay_pch)
endfunction()
