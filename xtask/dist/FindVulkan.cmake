# Goes round CMake's own module, which takes shaderc's headers to be beside Vulkan's, and its library to need only
# threads. It is used if this folder is on CMAKE_MODULE_PATH.

get_filename_component(_spirant_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
list(INSERT CMAKE_PREFIX_PATH 0 "${_spirant_prefix}")
include("${CMAKE_ROOT}/Modules/FindVulkan.cmake")
list(REMOVE_AT CMAKE_PREFIX_PATH 0)

foreach(_spirant_target Vulkan::shaderc_combined Vulkan::glslang Vulkan::SPIRV-Tools)
    if(TARGET ${_spirant_target})
        target_include_directories(${_spirant_target} BEFORE INTERFACE "${_spirant_prefix}/include")
        target_link_libraries(${_spirant_target} INTERFACE {{ system_libraries | join(" ") }})
    endif()
endforeach()
unset(_spirant_prefix)
