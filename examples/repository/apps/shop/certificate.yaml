apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: shop
spec:
  secretName: shop-tls
  dnsName: ["${DOMAIN}"]
  issuerRef: {kind: ClusterIssuer, name: public}
