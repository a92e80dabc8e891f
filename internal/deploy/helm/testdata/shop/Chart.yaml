apiVersion: v2
name: shop
version: 1.2.3
appVersion: "4.5"
dependencies:
  - {name: cache, version: 1.x, alias: sessions, import-values: [{child: service, parent: imported}]}
  - {name: cache, version: 1.x, alias: pages, condition: pages.enabled}
