# Each source here is one ES module with generated types, so a worker loads only the code that it runs.
# A folder of the same name holds further parts of the module.
file(GLOB bindings CONFIGURE_DEPENDS *.cpp)
foreach(source ${bindings})
  get_filename_component(module ${source} NAME_WE)
  file(GLOB parts CONFIGURE_DEPENDS ${module}/*.cpp)
  add_executable(${module} ${source} ${parts})
  target_link_libraries(${module} PRIVATE huetrail_core embind)
  set_target_properties(${module} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  # Ahead-of-time bindings need no eval, which the page's Content-Security-Policy forbids.
  target_link_options(${module} PRIVATE
    -msimd128 -fwasm-exceptions -sEMBIND_AOT -sDYNAMIC_EXECUTION=0 -sEXPORT_ES6 -sMODULARIZE
    -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=1MB
    -Wno-version-check "SHELL:--emit-tsd ${module}.d.ts")
endforeach()
