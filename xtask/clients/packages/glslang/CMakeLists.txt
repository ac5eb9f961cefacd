cmake_minimum_required(VERSION 3.24)
project(client C)
find_package(glslang 14 CONFIG REQUIRED)

add_executable(client main.c)
target_link_libraries(client PRIVATE glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits)
add_custom_target(version ALL COMMAND glslang::glslang-standalone --version)
