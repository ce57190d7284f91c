version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, revive, unconvert, unparam]
  settings:
    misspell:
      mode: restricted
  exclusions:
    paths: [node_modules]
formatters:
  enable: [gofmt]
