# kubelore constraints 1
261691513: {constraints: [{when: [{field: jwtValidationConfig}], require: [{field: type, in: [jwt-validation]}]}, {when: [{field: type, in: [jwt-validation]}], require: [{field: jwtValidationConfig}]}]}
467069285: {constraints: [{when: [{field: actions}], require: [{field: actions, as: items, where: [{field: type, in: [fixed-response, forward, redirect]}], is: at-most, value: "1"}]}]}
562032934: {constraints: [{when: [{field: forwardConfig}], require: [{field: type, in: [forward]}]}, {when: [{field: type, in: [forward]}], require: [{field: forwardConfig}]}]}
589930733: {constraints: [{when: [{field: actions}], require: [{field: actions, as: items, where: [{field: type, in: [authenticate-oidc, authenticate-cognito]}], is: at-most, value: "1"}]}]}
838046872: {constraints: [{when: [{field: type, in: [EndpointID]}], require: [{field: endpointID}]}, {when: [{field: type, in: [EndpointID]}], require: [{field: name, not: true}]}]}
929071532: {constraints: [{when: [{field: prefixListsIDs}], require: [{field: PrefixListsIDs, not: true}]}]}
990379170: {missing: true}
1005957041: {constraints: [{when: [{field: actions}], require: [{field: actions, as: items, where: [{field: type, in: [authenticate-oidc, authenticate-cognito, jwt-validation]}], is: at-most, value: "1"}]}]}
1068966164: {constraints: [{when: [{field: redirectConfig}], require: [{field: type, in: [redirect]}]}, {when: [{field: type, in: [redirect]}], require: [{field: redirectConfig}]}]}
1121064784: {constraints: [{require: [{field: fromPort, is: at-most, other: toPort}]}]}
1129477752: {constraints: [{require: [{field: type, in: [EndpointID]}, {field: name}]}, {when: [{field: endpointID}], require: [{field: type, in: [EndpointID]}]}]}
1137488949: {constraints: [{when: [{field: advertiseTrustStoreCaNames}], require: [{field: mode, in: [verify]}]}]}
1317518678: {constraints: [{when: [{field: authenticateCognitoConfig}], require: [{field: type, in: [authenticate-cognito]}]}, {when: [{field: type, in: [authenticate-cognito]}], require: [{field: authenticateCognitoConfig}]}]}
1343216751: {constraints: [{when: [{field: sourceIPConfig}], require: [{field: field, in: [source-ip]}]}, {when: [{field: field, in: [source-ip]}], require: [{field: sourceIPConfig}]}]}
1577471087: {constraints: [{require: [{is: at-least, value: "200"}, {is: at-least, value: "400"}]}, {require: [{is: at-least, value: "200"}, {is: at-most, value: "599"}]}, {require: [{is: at-most, value: "299"}, {is: at-least, value: "400"}]}, {require: [{is: at-most, value: "299"}, {is: at-most, value: "599"}]}]}
2479767345: {constraints: [{when: [{field: trustStore}], require: [{field: mode, in: [verify]}]}]}
2514230183: {constraints: [{when: [{field: ignoreClientCertificateExpiry}], require: [{field: mode, in: [verify]}]}]}
2763844842: {constraints: [{when: [{field: fixedResponseConfig}], require: [{field: type, in: [fixed-response]}]}, {when: [{field: type, in: [fixed-response]}], require: [{field: fixedResponseConfig}]}]}
3377515387: {constraints: [{when: [{field: authenticateOIDCConfig}], require: [{field: type, in: [authenticate-oidc]}]}, {when: [{field: type, in: [authenticate-oidc]}], require: [{field: authenticateOIDCConfig}]}]}
3564613098: {constraints: [{at: 'actions[]', require: [{field: type, in: [authenticate-oidc, authenticate-cognito, fixed-response, forward, redirect]}]}]}
3976834663: {constraints: [{when: [{field: mode, in: [verify]}], require: [{field: trustStore}]}]}
4031365997: {constraints: [{at: 'actions[]', require: [{field: type, in: [authenticate-oidc, authenticate-cognito, jwt-validation, fixed-response, forward, redirect]}]}]}
