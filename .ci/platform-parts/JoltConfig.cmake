# Stands in for Jolt's package on a platform for which there is none. It gives only the headers.
add_library(Jolt::Jolt INTERFACE IMPORTED)
target_include_directories(Jolt::Jolt INTERFACE ${JOLT_HEADERS})
target_compile_definitions(Jolt::Jolt INTERFACE JPH_CROSS_PLATFORM_DETERMINISTIC JPH_OBJECT_STREAM)
