find_program(CCACHE ccache)
if(CCACHE)
  # Relative paths let every clone and worktree share one cache.
  # The sloppiness options are those that ccache requires for a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
    CCACHE_DEPEND=1 CCACHE_INODECACHE=1
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
  set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

set(BELAY_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
  # Designated initialisers leave out members on purpose.
  -Wno-missing-field-initializers)
if(BELAY_WERROR)
  list(APPEND BELAY_WARNINGS -Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 reports both of these inside libstdc++ for correct code.
  list(APPEND BELAY_WARNINGS -Wno-restrict -Wno-maybe-uninitialized)
endif()

if(BELAY_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Loading shared libraries would cost more than everything else that a hook does.
  set(BELAY_STATIC ON)
  add_compile_options(-ffunction-sections -fdata-sections -fno-pie)
  add_link_options(-no-pie)
endif()

find_program(MOLD mold)
if(MOLD AND CMAKE_BUILD_TYPE STREQUAL Debug)
  add_link_options(-fuse-ld=mold)
endif()
