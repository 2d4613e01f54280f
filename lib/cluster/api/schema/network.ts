import { HEADER, PROTOCOL } from './common';
import type { TypeTable } from './notation';

export const NETWORK_TYPES: TypeTable = {
  Service: `${HEADER} spec:ServiceSpec={} status:any`,
  ServiceSpec: `type:ClusterIP|ExternalName|LoadBalancer|NodePort=ClusterIP selector:{labelValue}
    ports:ServicePort[port] clusterIP clusterIPs:string[] externalIPs:string[] externalName
    ipFamilies:IPv4|IPv6[] ipFamilyPolicy:PreferDualStack|RequireDualStack|SingleStack
    sessionAffinity:ClientIP|None=None sessionAffinityConfig:SessionAffinityConfig
    internalTrafficPolicy:Cluster|Local externalTrafficPolicy:Cluster|Local trafficDistribution
    loadBalancerIP loadBalancerClass loadBalancerSourceRanges:string[] allocateLoadBalancerNodePorts:bool?
    healthCheckNodePort:port publishNotReadyAddresses:bool`,
  ServicePort: `name:dnsLabel port*:port targetPort:portOrName nodePort:port ${PROTOCOL} appProtocol`,
  SessionAffinityConfig: 'clientIP:ClientIPConfig',
  ClientIPConfig: 'timeoutSeconds:count?',

  Endpoints: `${HEADER} subsets:EndpointSubset[]`,
  EndpointSubset: 'addresses:EndpointAddress[] notReadyAddresses:EndpointAddress[] ports:EndpointPort[]',
  EndpointAddress: 'ip* hostname nodeName targetRef:ObjectReference',
  EndpointPort: `name port:port ${PROTOCOL} appProtocol`,
  EndpointSlice: `${HEADER} addressType*:FQDN|IPv4|IPv6 endpoints:Endpoint[] ports:EndpointPort[]`,
  Endpoint: `addresses*:string[] conditions:EndpointConditions hostname nodeName zone targetRef:ObjectReference
    hints:any deprecatedTopology:{string}`,
  EndpointConditions: 'ready:bool? serving:bool? terminating:bool?',

  Ingress: `${HEADER} spec:IngressSpec={} status:any`,
  IngressSpec: 'ingressClassName rules:IngressRule[] defaultBackend:IngressBackend tls:IngressTLS[]',
  IngressRule: 'host http:HTTPIngressRuleValue',
  HTTPIngressRuleValue: 'paths*:HTTPIngressPath[]',
  HTTPIngressPath: 'path pathType*:Exact|ImplementationSpecific|Prefix backend*:IngressBackend',
  IngressBackend: 'service:IngressServiceBackend resource:TypedLocalObjectReference',
  IngressServiceBackend: 'name* port*:ServiceBackendPort',
  ServiceBackendPort: 'name number:port',
  IngressTLS: 'hosts:string[] secretName',
  IngressClass: `${HEADER} spec:IngressClassSpec={}`,
  IngressClassSpec: 'controller* parameters:IngressClassParametersReference',
  IngressClassParametersReference: 'apiGroup kind* name* namespace scope',

  NetworkPolicy: `${HEADER} spec:NetworkPolicySpec={}`,
  NetworkPolicySpec: `podSelector:LabelSelector={} policyTypes:Egress|Ingress[]
    ingress:NetworkPolicyIngressRule[] egress:NetworkPolicyEgressRule[]`,
  NetworkPolicyIngressRule: 'from:NetworkPolicyPeer[] ports:NetworkPolicyPort[]',
  NetworkPolicyEgressRule: 'to:NetworkPolicyPeer[] ports:NetworkPolicyPort[]',
  NetworkPolicyPeer: 'podSelector:LabelSelector namespaceSelector:LabelSelector ipBlock:IPBlock',
  NetworkPolicyPort: `port:portOrName endPort:port ${PROTOCOL}`,
  IPBlock: 'cidr* except:string[]',
};
