cmake_minimum_required(VERSION 3.24)
project(client C)
find_package(SPIRV-Tools REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)

add_executable(client main.c)
target_link_libraries(client PRIVATE SPIRV-Tools-shared SPIRV-Tools-opt)
