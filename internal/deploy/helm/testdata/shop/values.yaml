global: {site: north}
greeting: "Welcome to {{ .Release.Name }} in {{ range list 1 2 }}{{ . }}{{ end }}"
large: 10000000
labels: {team: shop, tier: web}
pages: {enabled: false}
