# kubelore constraints 1
3950717185: {constraints: [{require: [{among: [tpp, cloud, ngts], is: equal, value: "1"}]}]}
