# kubelore constraints 1
3482901155: {missing: true}
4281251983: {constraints: [{require: [{pattern: '^[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*$'}]}]}
