cmake_minimum_required(VERSION 3.24)
project(client C)
find_package(spirv_cross_c_shared REQUIRED)

add_executable(client main.c)
target_link_libraries(client PRIVATE spirv-cross-c-shared)
