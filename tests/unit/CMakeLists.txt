find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

belay_add_precompiled_header(belay_test_pch ${BELAY_PRECOMPILED_HEADERS} <filesystem>
  <gmock/gmock.h> <gtest/gtest.h> <rapidcheck/gtest.h>)
target_link_libraries(belay_test_pch PRIVATE GTest::gmock rapidcheck)

# Each directory tests the layer of its name, in an executable that links no higher layer.
add_custom_target(belay_unit_tests)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(source ${sources})
  cmake_path(GET source PARENT_PATH layer)
  set(target ${layer}_tests)
  if(NOT TARGET ${target})
    add_executable(${target})
    target_include_directories(${target} PRIVATE .)
    target_compile_options(${target} PRIVATE ${BELAY_WARNINGS})
    target_precompile_headers(${target} REUSE_FROM belay_test_pch)
    target_link_libraries(${target} PRIVATE belay_${layer} GTest::gmock_main rapidcheck)
    add_dependencies(belay_unit_tests ${target})
  endif()
  target_sources(${target} PRIVATE ${source})
endforeach()
