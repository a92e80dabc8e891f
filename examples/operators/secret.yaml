apiVersion: external-secrets.io/v1beta1
kind: ExternalSecret
metadata:
  name: shop-database
spec:
  secretStoreRef:
    name: vault
  target:
    name: shop-database
  data:
    - secretKey: password
      remoteRef:
        key: shop/database
