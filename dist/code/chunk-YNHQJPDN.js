"use strict";const{a:I,b:y,c:C,d:O}=require("./chunk-HKCLPIRF.js");const{a:G}=require("./chunk-XQYKODQ7.js");const{b:B,c:W,d:A,f:E,g:M}=require("./chunk-3Y2WZQOF.js");const{d:b,e:d,f:S,g:x}=require("./chunk-32U236DL.js");const{e:P}=require("./chunk-YVZKFM32.js");const{s:u,t:s,v:N}=require("./chunk-G3JRHCMO.js");const{E:v}=require("./chunk-W6CZKIR6.js");var V=({level:n,subject:t,message:e})=>`- ${n==="note"?"":`**${I[n]}:** `}${b(s(t,200))}: ${d(s(e,300))}`;function g(n,t){let e=[],o=t;for(let r of n){if(o-=Buffer.byteLength(r)+8,o<0)break;e.push(r)}return e}function*h(n,t){for(let e of n)yield t(e)}function J(n,t){let e=g(h(n,({file:o,line:r,reason:c,fix:i})=>`- ${b(s(o,300)+(r?`:${r}`:""))}: ${d(s(c,400)+(i?`. ${i}`:""))}`),t);return[...e,...e.length<n.length?[`- and ${n.length-e.length} more`]:[]].join(`
`)}var k=n=>n.reduce((t,e)=>t+Buffer.byteLength(e)+8,0);function Y(n,t){let{level:e,kind:o,subject:r,message:c,declared:i,repeats:f=[]}=n,{file:p,line:m}=P(n),$=b(`${s(v(p),80)}:${m}`);return`| ${[`${I[e]}${i?", declared":""}`,b(s(o&&!r.startsWith(`${o}/`)?o:r,100))+(f.length>0?` and ${u(f.length,"more place")}`:""),d(s(c,200)),t?`[${$}](${t})`:$].map(S).join(" | ")} |`}function _(n,t,e){let[o,r]=n,c=o&&!r&&!e(o)?g([O(o,"alone")],t):[];if(!o||c.length>0)return{blocks:c,named:c.length};let i=g(h(n,l=>Y(l,e(l))),t*.9),f=n.slice(0,i.length).filter(l=>!e(l)),p=g(C(f),(t-k(i))/4),m=g(h(f,l=>O(l,"among others")),t-k([...i,...p])-300);return{blocks:[i.length>0?["| Level | In | Change | Where |","| --- | --- | --- | --- |",...i].join(`
`):"",m.length>0?y(`Proofs and fixes for ${u(m.length,"finding")}`,m.join(`

`)):"",...p],named:i.length}}function q(n,t){let e=g(h(n,o=>d(s(o,400))),t);return e.length<2?e.map(o=>`<sub>${o}</sub>`).join(""):y(`${u(n.length,"notice")} on what was assumed or left out`,e.map(o=>`- ${o}`).join(`
`))}function H(n,t){let{skipped:e,graphs:o,notices:r}=n,c=h(o,i=>x("mermaid",G([i])));return[e.length>0?y(`${u(e.length,"file")} skipped`,J(e,t/20)):"",...g(c,t/8),q(r,t/20)]}function z(n,t,e,o){let{findings:r,unchecked:c,configWarnings:i}=n,f=[`## upgate: ${B(n)}`,...g(h(i,a=>`> [!WARNING]
> ${d(s(a,500))}`),e/10),`The check **${n.passed?"passes":"fails"}**, with ${A(n)}. ${d(s(W(n),300))}`,...c.length>0?[`### Not checked

${J(c,e/10)}`]:[]],p=E(n).map((a,D)=>`${D+1}. ${d(s(a,400))}`),m=[p.length>0?`**Any of these lets the check pass:**

${p.join(`
`)}`:"",d(s(M(n),400))],$=H(n,e),l=e-k([...f,...m,...$])-500,[R,j]=[r.filter(({level:a})=>a!=="note"),r.filter(({level:a})=>a==="note")],{blocks:F,named:T}=_(R,l,t),w=T<R.length?[]:g(h(j,V),l-k(F)),L=r.length-T-w.length;return`${[...f,...F,L>0?`**${u(L,"more finding")}** didn't fit here; see ${o}.`:"",...m,w.length>0?y(u(j.length,"note"),w.join(`
`)):"",...$].filter(Boolean).map(a=>a.trimEnd()).join(`

`)}
`}function on(n,t=Number.POSITIVE_INFINITY){return z(n,()=>{},t,"the JSON report")}function rn(n,t,e){return z(n,e,t,"the job summary and the JSON report")}function sn(n){return`## upgate: The check couldn't be completed

The check **fails**. ${d(N(n,2e3))}`}module.exports={a:on,b:rn,c:sn};
