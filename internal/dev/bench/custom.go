package main

// customResources times one object for each way in which the catalog judges, beside one Deployment.
func (b *bench) customResources(oneDeployment *command) (rows []row) {
	for _, c := range []struct{ work, file, apiVersion, kind, spec string }{
		{
			"One HTTPRoute, with constraints", "route.yaml", "gateway.networking.k8s.io/v1", "HTTPRoute",
			"{parentRefs: [{name: edge}], rules: [{matches: [{path: {value: /api}}], backendRefs: [{name: web, port: 80}]}]}",
		},
		{
			"One Certificate, with a webhook's rules", "certificate.yaml", "cert-manager.io/v1", "Certificate",
			"{secretName: web, issuerRef: {name: ca}, dnsNames: [example.com]}",
		},
		{
			"One StorageBucket, of the largest operator", "bucket.yaml", "storage.cnrm.cloud.google.com/v1beta1", "StorageBucket",
			"{location: EU, versioning: {enabled: true}}",
		},
		{"One BackendConfig, by the community's schema", "backend.yaml", "cloud.google.com/v1", "BackendConfig", "{timeoutSec: 40}"},
	} {
		text := "apiVersion: " + c.apiVersion + "\nkind: " + c.kind + "\nmetadata: {name: web}\nspec: " + c.spec + "\n"
		rows = append(rows, row{c.work, wall, b.check(b.write(c.file, once(text)), "1.34"), oneDeployment, atMost(2)})
	}
	return rows
}
