cmake_minimum_required(VERSION 3.24)
project(tint C)
find_package(Vulkan REQUIRED COMPONENTS glslc)

add_custom_command(
    OUTPUT tint.spv
    COMMAND Vulkan::glslc -O -MD -MF tint.d ${CMAKE_CURRENT_SOURCE_DIR}/tint.frag -o tint.spv
    DEPENDS tint.frag
    DEPFILE tint.d)
add_custom_target(shaders ALL DEPENDS tint.spv)
