version: 1
changes:
  # A rewritten rule would have another length, and with it another priority. So the fix keeps the old syntax.
  - release: 3.0.0
    kinds: [IngressRoute, IngressRouteTCP]
    in: ["spec.routes[]"]
    when:
      - field: match
        matches: |-
          (?i)\b(Headers|HeadersRegexp|HostHeader)\s*\(|\b(Host|HostRegexp|HostSNI|HostSNIRegexp|Path|PathPrefix|Method|ClientIP|ALPN)\s*\(\s*(`[^`]*`|"[^"]*")\s*,|\b(Path|PathPrefix|HostRegexp|HostSNIRegexp)\s*\(\s*[`"]([^`"]*[^`"$])?\{[a-z_]|\bQuery\s*\(\s*[`"][^`"]*=
    unless: [{field: syntax}]
    at: match
    blocks: true
    message: the rule has a matcher in the syntax of Traefik 2, which Traefik 3 does not read by default
    help: "Rewrite the rule, or set syntax: v2 on the route. If Traefik runs with core.defaultRuleSyntax=v2, ignore this."
    source: &guide https://github.com/traefik/traefik/blob/master/docs/content/migrate/v2-to-v3-details.md
    fix:
      - {set: syntax, value: v2, text: the rule is in the syntax of Traefik 2}

  - {release: 3.0.0, kinds: [Middleware], when: [{field: spec.headers.sslRedirect, is: ["true"]}], at: spec.headers.sslRedirect,
     message: Traefik 3 drops the option sslRedirect, help: &redirect Use a redirectScheme middleware., source: *guide}
  - {release: 3.0.0, kinds: [Middleware], when: [{field: spec.headers.sslTemporaryRedirect, is: ["true"]}], at: spec.headers.sslTemporaryRedirect,
     message: Traefik 3 drops the option sslTemporaryRedirect, help: *redirect, source: *guide}
  - {release: 3.0.0, kinds: [Middleware], when: [{field: spec.headers.featurePolicy}], at: spec.headers.featurePolicy,
     message: Traefik 3 drops the option featurePolicy, help: Use permissionsPolicy., source: *guide}
  - {release: 3.0.0, kinds: [Middleware], when: [{field: spec.stripPrefix.forceSlash}], at: spec.stripPrefix.forceSlash,
     message: Traefik 3 drops the option forceSlash, help: Remove it., source: *guide}

tasks:
  - before: 3.1.0
    text: Let Traefik's role read EndpointSlices.
    source: https://github.com/traefik/traefik/blob/master/docs/content/migrate/v3.md
