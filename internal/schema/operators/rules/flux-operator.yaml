stand-ins:
  - - when: [{field: type, suffix: ArtifactTag}, {field: url, prefix: "oci://"}]
      require: [{field: url, pattern: '^oci://.*/'}]
      says: must name a repository after the registry
    - {when: [{field: type, suffix: ArtifactTag}], require: [{field: url}]}
