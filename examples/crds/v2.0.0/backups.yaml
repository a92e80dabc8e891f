apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.example.com
spec:
  group: example.com
  scope: Namespaced
  names:
    kind: Backup
    plural: backups
    singular: backup
    shortNames: [bk]
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          description: A Backup copies a database to object storage on a schedule.
          type: object
          required: [spec]
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: What to copy, where to and how often.
              type: object
              required: [database, destination]
              x-kubernetes-validations:
                - rule: "!has(self.encryption) || self.destination.provider != 'Local'"
                  message: a local backup cannot be encrypted
                - rule: "self.destination.provider == 'Local' || has(self.destination.secretName)"
                  message: a remote destination needs a secretName
              properties:
                compression:
                  description: How the archive is compressed.
                  type: string
                  enum: [None, Gzip, Zstd]
                  default: Zstd
                database:
                  description: The name of the database to copy.
                  type: string
                  minLength: 1
                  maxLength: 63
                destination:
                  description: Where the archives go.
                  type: object
                  required: [provider, bucket]
                  properties:
                    bucket:
                      description: The bucket, or for a local backup the volume claim.
                      type: string
                      pattern: ^[a-z0-9][a-z0-9.-]*$
                    provider:
                      description: The kind of storage.
                      type: string
                      enum: [S3, GCS, Local]
                    secretName:
                      description: The Secret that holds the credentials.
                      type: string
                encryption:
                  description: Encrypts each archive before it leaves the cluster.
                  type: object
                  required: [keySecretName]
                  properties:
                    keySecretName:
                      description: The Secret that holds the key.
                      type: string
                retention:
                  description: How many archives to keep. The oldest goes first.
                  type: integer
                  minimum: 1
                  maximum: 90
                schedule:
                  description: When to run, as a cron expression in UTC.
                  type: string
                  default: 0 3 * * *
                suspend:
                  description: Stops new runs. A run that has started goes on.
                  type: boolean
                tables:
                  description: The tables to copy. All of them, if this is left out.
                  type: array
                  x-kubernetes-list-type: set
                  items:
                    type: string
            status:
              description: What the operator last saw.
              type: object
              properties:
                lastRunTime:
                  description: When the last run ended.
                  type: string
                  format: date-time
                phase:
                  description: The state of the last run.
                  type: string
                  enum: [Running, Succeeded, Failed]
