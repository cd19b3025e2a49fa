# Each hook gets all files in one call, so that a package is checked, or fixed, only once.
- id: flowvet
  name: flowvet
  description: Checks LLM workflows.
  entry: flowvet check --only-workflows --format concise
  language: python
  types_or: [yaml, json, python]
  require_serial: true

- id: flowvet-fix
  name: flowvet --fix
  description: Applies the safe fixes to LLM workflows, and reports what is left.
  entry: flowvet check --only-workflows --format concise --fix
  language: python
  types_or: [yaml, json, python]
  require_serial: true
