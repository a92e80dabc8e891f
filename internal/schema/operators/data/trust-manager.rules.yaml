# kubelore constraints 1
239498226: {constraints: [{require: [{among: [configMap, secret], is: at-least, value: "1"}]}]}
308920321: {constraints: [{require: [{among: [name, selector], is: equal, value: "1"}]}]}
2210439405: {constraints: [{require: [{among: [jks, pkcs12], is: at-least, value: "1"}]}]}
3004713416: {constraints: [{require: [{among: [configMap, secret, inLine, useDefaultCAs], is: equal, value: "1"}]}]}
