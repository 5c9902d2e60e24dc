# "cmake --install" lays out the contents of this platform's natives jar, which Maven then packs.

# The classifier, as LWJGL and NativesJar.java spell it.
if(WIN32)
  set(classifier natives-windows)
elseif(APPLE)
  set(classifier natives-macos)
else()
  set(classifier natives-linux)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
  string(APPEND classifier -arm64)
endif()
set(folder ${classifier}/dev/gatun/jolt/${classifier})

# "--strip" covers only what this project built, and Jolt's debug information is 34 MB.
get_target_property(jolt_type Jolt::Jolt TYPE)
if(jolt_type STREQUAL SHARED_LIBRARY)
  set(jolt_name $<TARGET_FILE_NAME:Jolt::Jolt>)
  set(load_order "${jolt_name}\n")
  install(FILES $<TARGET_FILE:Jolt::Jolt> DESTINATION ${folder})
  if(CMAKE_STRIP)
    install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY
      COMMAND \"${CMAKE_STRIP}\" -S -x \"\${CMAKE_INSTALL_PREFIX}/${folder}/${jolt_name}\")")
  endif()
endif()
install(TARGETS gatun_jolt LIBRARY DESTINATION ${folder} RUNTIME DESTINATION ${folder}
  ARCHIVE DESTINATION unused EXCLUDE_FROM_ALL)

file(GENERATE OUTPUT libraries.txt CONTENT "${load_order}$<TARGET_FILE_NAME:gatun_jolt>\n")
install(FILES ${PROJECT_BINARY_DIR}/libraries.txt DESTINATION ${folder})
install(FILES LICENSE-Jolt.txt DESTINATION ${classifier}/META-INF)
