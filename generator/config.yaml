package_name_override: beeuni_client
literal_enums: true
docstrings_on_attributes: true
use_path_prefixes_for_title_model_names: false
content_type_overrides:
  "*/*": application/octet-stream
# The stock hooks apply an autofix that breaks `mypy --strict`. generate.py runs ruff itself.
post_hooks: []
