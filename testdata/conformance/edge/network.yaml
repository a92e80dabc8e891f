# Objects at the edge of a rule, valid or not. Real servers say which.
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {externalTrafficPolicy: Local, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {externalTrafficPolicy: Local, externalIPs: [192.0.2.1], ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {type: NodePort, clusterIP: None, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {type: LoadBalancer, clusterIP: None, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {clusterIPs: [10.0.9.9], ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {clusterIP: None, clusterIPs: [None], ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {clusterIP: 10.0.9.9, clusterIPs: [10.0.9.8], ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {ipFamilies: [x], ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {ipFamilyPolicy: x, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {ipFamilies: [IPv4, IPv4], ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {ipFamily: x, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {topologyKeys: ["*", a], ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {allocateLoadBalancerNodePorts: false, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {loadBalancerClass: a, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {type: LoadBalancer, loadBalancerClass: "a b", ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {loadBalancerIP: x, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {type: LoadBalancer, loadBalancerSourceRanges: [" 10.1.0.1/8 "], ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {externalIPs: [010.1.1.1], ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {externalIPs: [127.0.0.1], ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {internalTrafficPolicy: x, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {trafficDistribution: PreferSameNode, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {trafficDistribution: x, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {healthCheckNodePort: 30001, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {externalName: "A B", ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {type: ExternalName, externalName: a.b., clusterIP: None, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {type: ExternalName, externalName: a, ipFamilyPolicy: SingleStack, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {type: ExternalName, externalName: a, ipFamilies: [IPv4], ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {type: ExternalName, externalName: a, internalTrafficPolicy: Cluster, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {type: ExternalName, externalName: a, externalTrafficPolicy: Cluster, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {sessionAffinityConfig: {clientIP: {timeoutSeconds: 0}}, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {type: LoadBalancer, ports: [{name: a, port: 1}, {name: b, port: 1, protocol: UDP}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {type: LoadBalancer, ports: [{port: 10250}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {ports: [{port: 1, appProtocol: "a b"}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {ports: [{port: 1, targetPort: "80"}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {type: ExternalName, externalName: a, ports: [{port: 1, nodePort: 70000}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {clusterIP: None, ports: [{port: 1, targetPort: 2}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a},
 spec: {ports: [{port: 1, protocol: SCTP}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: 1a},
 spec: {ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a, annotations: {service.kubernetes.io/topology-aware-hints: a, service.kubernetes.io/topology-mode: b}},
 spec: {ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a, annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: ""}},
 spec: {ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Endpoints, metadata: {name: a},
 subsets: [{addresses: [{ip: 192.0.2.1}], ports: [{port: 1, appProtocol: a}]}]}
---
{apiVersion: v1, kind: Endpoints, metadata: {name: a},
 subsets: [{ports: [{port: 1}]}]}
---
{apiVersion: v1, kind: Endpoints, metadata: {name: a},
 subsets: [{addresses: [{ip: 169.254.1.1}]}]}
---
{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {name: a},
 addressType: IPv4, endpoints: [{addresses: [127.0.0.1]}], ports: [{port: 0, appProtocol: a}]}
---
{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {name: a},
 addressType: IPv6, endpoints: [{addresses: [192.0.2.1]}], ports: [{port: 0, appProtocol: a}]}
---
{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {name: a},
 addressType: FQDN, endpoints: [{addresses: [a]}], ports: [{port: 0, appProtocol: a}]}
---
{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {name: a},
 addressType: IP, endpoints: [{addresses: [192.0.2.1]}], ports: [{port: 0, appProtocol: a}]}
---
{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {name: a},
 addressType: IPv6, endpoints: [{addresses: ["FD00::1"]}], ports: [{port: 0, appProtocol: a}]}
---
{apiVersion: discovery.k8s.io/v1beta1, kind: EndpointSlice, metadata: {name: a},
 addressType: IPv4, endpoints: [{addresses: [127.0.0.1]}], ports: [{port: 0, appProtocol: a}]}
---
{apiVersion: discovery.k8s.io/v1beta1, kind: EndpointSlice, metadata: {name: a},
 addressType: IPv6, endpoints: [{addresses: [192.0.2.1]}], ports: [{port: 0, appProtocol: a}]}
---
{apiVersion: discovery.k8s.io/v1beta1, kind: EndpointSlice, metadata: {name: a},
 addressType: FQDN, endpoints: [{addresses: [a]}], ports: [{port: 0, appProtocol: a}]}
---
{apiVersion: discovery.k8s.io/v1beta1, kind: EndpointSlice, metadata: {name: a},
 addressType: IP, endpoints: [{addresses: [192.0.2.1]}], ports: [{port: 0, appProtocol: a}]}
---
{apiVersion: discovery.k8s.io/v1beta1, kind: EndpointSlice, metadata: {name: a},
 addressType: IPv6, endpoints: [{addresses: ["FD00::1"]}], ports: [{port: 0, appProtocol: a}]}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a},
 spec: {rules: [{host: "a.b", http: {paths: [{path: "/a(", backend: {service: {name: a, port: {number: 1}}}}]}}]}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a},
 spec: {rules: [{host: "a.b", http: {paths: [{path: /a/.., pathType: Exact, backend: {service: {name: a, port: {number: 1}}}}]}}]}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a},
 spec: {rules: [{host: "a.b", http: {paths: [{pathType: Prefix, backend: {service: {name: a, port: {number: 1}}}}]}}]}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a},
 spec: {rules: [{host: "*.b", http: {paths: [{path: a, backend: {service: {name: a, port: {number: 1}}}}]}}]}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a},
 spec: {rules: [{host: "*", http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: a, port: {number: 1}}}}]}}]}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a},
 spec: {rules: [{host: "a.*.b", http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: a, port: {number: 1}}}}]}}]}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a},
 spec: {tls: [{secretName: A_B}], rules: [{host: "a.b", http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: a, port: {number: 1}}}}]}}]}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a},
 spec: {tls: [{hosts: [A_B]}], rules: [{host: "a.b", http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: a, port: {number: 1}}}}]}}]}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a},
 spec: {tls: [{hosts: [""]}], rules: [{host: "a.b", http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: a, port: {number: 1}}}}]}}]}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a, annotations: {kubernetes.io/ingress.class: a}},
 spec: {ingressClassName: a, rules: [{host: "a.b", http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: a, port: {number: 1}}}}]}}]}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a, annotations: {kubernetes.io/ingress.class: b}},
 spec: {ingressClassName: a, rules: [{host: "a.b", http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: a, port: {number: 1}}}}]}}]}}
---
{apiVersion: networking.k8s.io/v1beta1, kind: Ingress, metadata: {name: a},
 spec: {rules: [{host: "a.b", http: {paths: [{path: "/a(", backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: networking.k8s.io/v1beta1, kind: Ingress, metadata: {name: a},
 spec: {rules: [{host: "a.b", http: {paths: [{path: /a/.., pathType: Exact, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: networking.k8s.io/v1beta1, kind: Ingress, metadata: {name: a},
 spec: {rules: [{host: "a.b", http: {paths: [{pathType: Prefix, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: networking.k8s.io/v1beta1, kind: Ingress, metadata: {name: a},
 spec: {rules: [{host: "*.b", http: {paths: [{path: a, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: networking.k8s.io/v1beta1, kind: Ingress, metadata: {name: a},
 spec: {rules: [{host: "*", http: {paths: [{path: /, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: networking.k8s.io/v1beta1, kind: Ingress, metadata: {name: a},
 spec: {rules: [{host: "a.*.b", http: {paths: [{path: /, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: networking.k8s.io/v1beta1, kind: Ingress, metadata: {name: a},
 spec: {tls: [{secretName: A_B}], rules: [{host: "a.b", http: {paths: [{path: /, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: networking.k8s.io/v1beta1, kind: Ingress, metadata: {name: a},
 spec: {tls: [{hosts: [A_B]}], rules: [{host: "a.b", http: {paths: [{path: /, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: networking.k8s.io/v1beta1, kind: Ingress, metadata: {name: a},
 spec: {tls: [{hosts: [""]}], rules: [{host: "a.b", http: {paths: [{path: /, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: networking.k8s.io/v1beta1, kind: Ingress, metadata: {name: a, annotations: {kubernetes.io/ingress.class: a}},
 spec: {ingressClassName: a, rules: [{host: "a.b", http: {paths: [{path: /, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: networking.k8s.io/v1beta1, kind: Ingress, metadata: {name: a, annotations: {kubernetes.io/ingress.class: b}},
 spec: {ingressClassName: a, rules: [{host: "a.b", http: {paths: [{path: /, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: a},
 spec: {rules: [{host: "a.b", http: {paths: [{path: "/a(", backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: a},
 spec: {rules: [{host: "a.b", http: {paths: [{path: /a/.., pathType: Exact, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: a},
 spec: {rules: [{host: "a.b", http: {paths: [{pathType: Prefix, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: a},
 spec: {rules: [{host: "*.b", http: {paths: [{path: a, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: a},
 spec: {rules: [{host: "*", http: {paths: [{path: /, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: a},
 spec: {rules: [{host: "a.*.b", http: {paths: [{path: /, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: a},
 spec: {tls: [{secretName: A_B}], rules: [{host: "a.b", http: {paths: [{path: /, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: a},
 spec: {tls: [{hosts: [A_B]}], rules: [{host: "a.b", http: {paths: [{path: /, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: a},
 spec: {tls: [{hosts: [""]}], rules: [{host: "a.b", http: {paths: [{path: /, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: a, annotations: {kubernetes.io/ingress.class: a}},
 spec: {ingressClassName: a, rules: [{host: "a.b", http: {paths: [{path: /, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: a, annotations: {kubernetes.io/ingress.class: b}},
 spec: {ingressClassName: a, rules: [{host: "a.b", http: {paths: [{path: /, backend: {serviceName: a, servicePort: 1}}]}}]}}
---
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a},
 spec: {podSelector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}}}
---
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a},
 spec: {ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/8, except: [10.0.0.0/8]}}]}]}}
---
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a},
 spec: {ingress: [{from: [{ipBlock: {cidr: 10.0.0.1/8}}]}]}}
---
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a},
 spec: {ingress: [{ports: [{port: 2, endPort: 1}]}]}}
---
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a},
 spec: {ingress: [{ports: [{protocol: SCTP}]}]}}
---
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a},
 spec: {policyTypes: [Ingress, Ingress]}}
---
{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: a},
 spec: {controller: a.b/c, parameters: {kind: K, name: a, scope: Namespace}}}
---
{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: a},
 spec: {controller: a.b/c, parameters: {kind: K, name: a, namespace: a}}}
---
{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: a},
 spec: {controller: a.b/c, parameters: {kind: K, name: a, scope: x}}}
