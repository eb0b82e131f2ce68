import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);
import{a as E}from"./chunk-3JQQHGZZ.js";import{a as v,b as F,c as M,d as O,e as Y,f as A,g as D}from"./chunk-Q6RKDV3G.js";import{c as I,d as s,f as w}from"./chunk-3HIMBNRM.js";import{g as S}from"./chunk-E35QTTSU.js";import"./chunk-YPGPZOKB.js";import{g as T,h as j,i as o}from"./chunk-TRW2YGDJ.js";import"./chunk-RQYLK2LB.js";var G={blocker:"\u26D4 Blocker",breaking:"\u{1F4A5} Breaking",warning:"\u26A0\uFE0F Warning",note:"Note"},x=20,_=(n,e)=>`<details><summary>${n}</summary>

${e}

</details>`;function J(n,e){let{level:i,rule:a,subject:l,file:L,line:N,message:R,before:m,after:b,witness:$,copies:c,affected:d=[],declared:k,waiver:p,fix:g}=n,u=[...e?[`${L}:${N}`]:[],l,a].map(r=>I(o(r,300))).join(" \xB7 "),y=d.slice(0,x).map(r=>`- ${s(o(`${r.name} (${r.file}:${r.line}): ${r.reason}`,400))}`);return[`**${G[i]}:** ${s(R)}`,e&&m?w("diff",`- ${m.text.trim()}${b?`
+ ${b.text.trim()}`:""}`):"",$?`${s(O($))}

${w("yaml",Y($,S))}`:"",[...y,...d.length>x?[`- and ${d.length-x} more`]:[]].join(`
`),s(o(k?D(k):g,2e3))+(c?` Also in ${T(c.map(r=>I(o(r,300))))}.`:""),p?_("Declare it in <code>.upgate.yaml</code>",w("yaml",o(A(p,S),2e3))):"",`<sub>${u}</sub>`].filter(Boolean).join(`

`)}var W=({level:n,subject:e,message:i})=>`- ${n==="note"?"":`**${G[n]}:** `}${I(o(e,200))}: ${s(o(i,300))}`;function f(n,e){let i=[],a=e;for(let l of n){if(a-=Buffer.byteLength(l)+8,a<0)break;i.push(l)}return i}function*h(n,e){for(let i of n)yield e(i)}var B=n=>n.reduce((e,i)=>e+Buffer.byteLength(i)+8,0);function Q(n,e=Number.POSITIVE_INFINITY,i="the JSON report"){let{findings:a,unchecked:l,notices:L,graphs:N,configWarnings:R}=n,m=f(h(l,({file:t,line:z,reason:C})=>`- ${I(`${o(t,300)}:${z}`)}: ${s(o(C,400))}`),e/10),b=[`## upgate: ${v(n)}`,...f(h(R,t=>`> [!WARNING]
> ${s(o(t,500))}`),e/10),`The check **${n.passed?"passes":"fails"}**, with ${F(n)}. ${s(o(M(n),400))}`,...l.length>0?[`### Not checked

${[...m,...m.length<l.length?[`- and ${l.length-m.length} more`]:[]].join(`
`)}`]:[]],$=[...f(h(N,t=>`${s(o(`Upgrades in ${t.title}:`,300))}

${w("mermaid",E(t))}`),e/8),...f(h(L,t=>`<sub>${s(o(t,400))}</sub>`),e/20)],c=e-B([...b,...$])-500,[d,k]=[a.filter(({level:t})=>t!=="note"),a.filter(({level:t})=>t==="note")],p=d.map(W),g=f(h(d,t=>J(t,!0)),B(p)<c*.9?c-B(p):c/3),u=f(p.slice(g.length),c-B(g)),y=g.length+u.length<d.length?[]:f(h(k,W),c-B([...g,...u])),r=a.length-g.length-u.length-y.length;return`${[...b,g.join(`

---

`),u.join(`
`),y.length>0?_(j(k.length,"note"),y.join(`
`)):"",r>0?`**${j(r,"more finding")}** didn't fit here; see ${i}.`:"",...$].filter(Boolean).join(`

`)}
`}export{J as findingMarkdown,Q as renderMarkdown};
