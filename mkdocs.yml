site_name: beeuni
site_description: Run coding-agent sessions on Beeuni from Python.
use_directory_urls: false # so that the site can be read from disk

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer]

# There is no `nav`: the hook lists every page, in the order in which docs/index.md links to them.
hooks: [scripts/docs_hooks.py]

validation:
  anchors: warn
  absolute_links: warn
  unrecognized_links: warn

markdown_extensions:
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 3}

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            docstring_options: {warn_missing_types: false}
            docstring_section_style: list
            filters: ["!^_"]
            heading_level: 3
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            preload_modules: [beeuni_client]
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true
