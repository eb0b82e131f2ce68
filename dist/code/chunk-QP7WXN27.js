"use strict";const{b:i,f:p}=require("./chunk-32U236DL.js");var s=110;function m(n,t=""){return(n.match(new RegExp(String.raw`\S.{0,${s-t.length-1}}(?=\s|$)|\S+`,"g"))??[]).map((r,o)=>o>0?t+r:r)}function g(n,t=1){let a=(n[0]??[]).map((r,o)=>Math.max(...n.map(e=>e[o]?.length??0)));return n.map(r=>r.map((o,e)=>o.padEnd(a[e]??0)).join(" ".repeat(t)).trimEnd())}var d=n=>`${n.filter(({length:t})=>t>0).map(t=>t.map(i).join(`
`)).join(`

`)}
`,c=(n,t)=>[n,n.map(()=>"---"),...t].map(a=>`| ${a.map(p).join(" | ")} |`).join(`
`),x=n=>`${n.filter(Boolean).map(t=>t.trimEnd()).join(`

`)}
`;module.exports={a:m,b:g,c:d,d:c,e:x};
