global: {site: south}
labels: {tier: null}
pages: {enabled: true, service: {port: 81}}
