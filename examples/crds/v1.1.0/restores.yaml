apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: restores.example.com
spec:
  group: example.com
  scope: Namespaced
  names:
    kind: Restore
    plural: restores
    singular: restore
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          description: A Restore loads one archive of a Backup into a database.
          type: object
          required: [spec]
          properties:
            spec:
              description: What to load.
              type: object
              required: [backupName]
              properties:
                backupName:
                  description: The Backup whose archive is loaded.
                  type: string
                before:
                  description: Picks the newest archive from before this time.
                  type: string
                  format: date-time
