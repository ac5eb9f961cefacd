cmake_minimum_required(VERSION 3.24)
project(client C)
find_package(Vulkan 1.1 REQUIRED COMPONENTS shaderc_combined glslang)

add_executable(client main.c)
target_link_libraries(client PRIVATE Vulkan::shaderc_combined)

add_executable(other ../glslang/main.c)
target_link_libraries(other PRIVATE Vulkan::glslang)
