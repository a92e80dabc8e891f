version: 1
successors:
  CiliumBGPPeeringPolicy: [CiliumBGPClusterConfig, CiliumBGPPeerConfig, CiliumBGPAdvertisement]
