cmake_minimum_required(VERSION 3.24)
project(client C)
find_package(Spirant 0.1 REQUIRED)

set(choices TARGET_ENV vulkan1.2 DEFINES "GAIN=(1 + 1)" INCLUDE_DIRECTORIES lib OPTIONS -O)
spirant_add_shaders(loose SOURCES tint.frag fill.cl OUTPUT_DIRECTORY "out put" ${choices})
spirant_add_shaders(embedded EMBED SOURCES tint.frag fill.cl ${choices})

add_executable(client main.c)
target_link_libraries(client PRIVATE embedded Spirant::library)
