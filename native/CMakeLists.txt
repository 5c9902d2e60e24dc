cmake_minimum_required(VERSION 3.20)
project(gatun_jolt LANGUAGES CXX)

# Jolt's package gives the definitions and instruction sets that it was built with.
find_package(Jolt CONFIG REQUIRED)

# Jolt's inline functions are compiled here too, so they must round as they do in the library.
function(use_jolt target)
  target_link_libraries(${target} PRIVATE Jolt::Jolt)
  target_compile_features(${target} PRIVATE cxx_std_17)
  target_compile_definitions(${target} PRIVATE NDEBUG)
  if(MSVC)
    # 4068 and 5030 are about GCC's pragmas and attributes.
    target_compile_options(${target} PRIVATE /O2 /fp:precise /GR- /EHsc /W3 /wd4068 /wd5030)
  else()
    target_compile_options(${target} PRIVATE -O2 -ffp-contract=off -fno-rtti -Wall -Wextra)
  endif()
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # A missing symbol then fails the load, and does not end the process at its first call.
    target_link_options(${target} PRIVATE LINKER:-z,now LINKER:--no-undefined)
  elseif(MINGW)
    # A player's machine has none of MinGW's own libraries.
    target_link_options(${target} PRIVATE -static)
  endif()
  set_target_properties(${target} PROPERTIES
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON POSITION_INDEPENDENT_CODE ON)
endfunction()

# The objects are a target of their own, so that they can be compiled where Jolt cannot be linked.
file(GLOB sources CONFIGURE_DEPENDS shim/*.cpp)
add_library(shim OBJECT ${sources})
use_jolt(shim)
set_target_properties(shim PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

set(header ${PROJECT_SOURCE_DIR}/shim/gatun_jolt.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(SHA256 ${header} header_hash)
string(SUBSTRING ${header_hash} 0 15 header_hash)
target_compile_definitions(shim PRIVATE GJ_HEADER_HASH=0x${header_hash})

add_library(gatun_jolt SHARED $<TARGET_OBJECTS:shim>)
use_jolt(gatun_jolt)

if(WIN32)
  # Windows ignores the header's visibility, and exports what a list names.
  file(READ ${header} declarations)
  string(REGEX MATCHALL "gj_[a-z_]+\\(" functions "${declarations}")
  string(REPLACE "(" "\n" functions ${functions})
  file(GENERATE OUTPUT gatun_jolt.def CONTENT "EXPORTS\n${functions}")
  target_sources(gatun_jolt PRIVATE ${PROJECT_BINARY_DIR}/gatun_jolt.def)
  set_target_properties(gatun_jolt PROPERTIES PREFIX "")
endif()

include(natives-jar.cmake)

# The benchmarks' C++ baseline, which is built only on request.
set(baseline ${PROJECT_SOURCE_DIR}/../bench/src/main/cpp/jolt_pyramid.cpp)
if(EXISTS ${baseline})
  add_library(jolt_pyramid SHARED EXCLUDE_FROM_ALL ${baseline})
  use_jolt(jolt_pyramid)
endif()
