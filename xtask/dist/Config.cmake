# What find_package({{ name }}) reads in an installation of Spirant.

get_filename_component(_spirant_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
{% for target in libraries %}

if(NOT TARGET {{ target }})
    add_library({{ target }} SHARED IMPORTED)
    set_target_properties({{ target }} PROPERTIES
        IMPORTED_LOCATION "${_spirant_prefix}/{{ shared }}"
{% if import %}
        IMPORTED_IMPLIB "${_spirant_prefix}/lib/{{ import }}"
{% endif %}
        INTERFACE_INCLUDE_DIRECTORIES "${_spirant_prefix}/{{ headers }}")
endif()
{% endfor %}
{% for target, file in programs %}

if(NOT TARGET {{ target }})
    add_executable({{ target }} IMPORTED)
    set_target_properties({{ target }} PROPERTIES IMPORTED_LOCATION "${_spirant_prefix}/bin/{{ file }}")
endif()
{% endfor %}

unset(_spirant_prefix)
{% for script in scripts %}
include("${CMAKE_CURRENT_LIST_DIR}/{{ script }}")
{% endfor %}
