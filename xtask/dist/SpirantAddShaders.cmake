# spirant_add_shaders(<target> SOURCES <file>... [EMBED] [OUTPUT_DIRECTORY <folder>] [TARGET_ENV <environment>]
#                     [DEFINES <name>[=<text>]...] [INCLUDE_DIRECTORIES <folder>...] [OPTIONS <flag>...])
#
# Makes a target that compiles each source to <name>.spv, or with EMBED all of them to shaders.h. Whatever links to the
# target is built after it, and can include that header. Its property SPIRANT_OUTPUTS lists the files.

if(CMAKE_VERSION VERSION_LESS 3.21)
    function(spirant_add_shaders)
        message(FATAL_ERROR "spirant_add_shaders needs CMake 3.21")
    endfunction()
    return()
endif()
cmake_policy(VERSION 3.21...3.25)

function(spirant_add_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 given
        "EMBED" "OUTPUT_DIRECTORY;TARGET_ENV" "SOURCES;DEFINES;INCLUDE_DIRECTORIES;OPTIONS")
    if(DEFINED given_UNPARSED_ARGUMENTS OR NOT DEFINED given_SOURCES)
        message(FATAL_ERROR "spirant_add_shaders(${target}) takes its files after SOURCES")
    endif()

    set(folder "${target}")
    if(DEFINED given_OUTPUT_DIRECTORY)
        set(folder "${given_OUTPUT_DIRECTORY}")
    endif()
    cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)

    list(TRANSFORM given_DEFINES PREPEND "--define=" OUTPUT_VARIABLE flags)
    list(APPEND flags "--output=${folder}" ${given_OPTIONS})
    if(DEFINED given_TARGET_ENV)
        list(APPEND flags "--target-env=${given_TARGET_ENV}")
    endif()
    foreach(directory IN LISTS given_INCLUDE_DIRECTORIES)
        cmake_path(ABSOLUTE_PATH directory NORMALIZE)
        list(APPEND flags "--include=${directory}")
    endforeach()

    set(sources "")
    foreach(source IN LISTS given_SOURCES)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        list(APPEND sources "${source}")
    endforeach()

    set(outputs "")
    if(given_EMBED)
        _spirant_add_output(shaders.h "${sources}" --format=c)
    else()
        foreach(source IN LISTS sources)
            cmake_path(GET source FILENAME name)
            _spirant_add_output("${name}.spv" "${source}")
        endforeach()
    endif()

    add_library(${target} INTERFACE ${outputs})
    target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${folder}>")
    set_target_properties(${target} PROPERTIES SPIRANT_OUTPUTS "${outputs}")
endfunction()

# Adds the rule for one file of the caller's `target`, with its `folder` and `flags`, and notes it in its `outputs`.
function(_spirant_add_output name inputs)
    set(output "${folder}/${name}")
    if(output IN_LIST outputs)
        message(FATAL_ERROR "spirant_add_shaders(${target}): two sources would be written to ${name}")
    endif()
    set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.${name}.d")
    add_custom_command(
        OUTPUT "${output}"
        COMMAND Spirant::spirant build ${flags} ${ARGN} "--depfile=${depfile}" ${inputs}
        DEPENDS ${inputs}
        DEPFILE "${depfile}"
        COMMENT "Compiling ${name}"
        COMMAND_EXPAND_LISTS VERBATIM)
    set(outputs ${outputs} "${output}" PARENT_SCOPE)
endfunction()
