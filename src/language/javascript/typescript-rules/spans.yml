id: type
rule:
  any:
    - kind: type_annotation
    - kind: type_alias_declaration
    - kind: interface_declaration
    - kind: type_arguments
    - kind: type_parameters
    - kind: literal_type
    - kind: template_literal_type
    - kind: ambient_declaration
metadata: {drop: types}
