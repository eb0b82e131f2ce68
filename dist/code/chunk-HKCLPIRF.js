"use strict";const{a:x}=require("./chunk-FFTUTWTW.js");const{a:W,b:B,c:R,d:A,e:_,f:j}=require("./chunk-RDFV2RIC.js");const{a:F,d:f,e:c,g:p}=require("./chunk-32U236DL.js");const{r:O,t:a,z:E}=require("./chunk-G3JRHCMO.js");const{e:b,f:h,q:L}=require("./chunk-W6CZKIR6.js");var P={blocker:"\u26D4 Blocker",breaking:"\u{1F4A5} Breaking",warning:"\u26A0\uFE0F Warning",note:"Note"},y=20,C=2,S=(e,n)=>`<details><summary>${e}</summary>

${n}

</details>`,I=6,Y=100,q=4e3;function H(e){let{repeats:n=[]}=e;if(n.length<I)return"";let r=[e,...n].slice(0,Y),s=[...b(r,({kind:i,subject:l})=>i??l)].map(([i,l])=>{let d=h(l.map(({path:$,subject:m})=>f(a($??m,200))));return`- ${f(a(i,200))}: ${d.join(", ")}`}),o=n.length+1-r.length;return S(`All ${n.length+1} places`,[...s,...o>0?[`- and ${o} more, in the JSON report`]:[]].join(`
`))}var J=L(({example:e})=>p("diff",x(e)));function U(e,n){let r=e.length<q&&e.split(/[\n\t]/).every(l=>F(l)===l),s=E(e,3),o=`${s}suggestion
${e&&`${e}
`}${s}`;return r?(n?`If the break wasn't meant, commit this suggestion and generate the CRDs again:

`:"")+o:""}var z=({suggestion:e,after:n})=>e===void 0||!n?"":p("diff",`- ${n.text.trim()}
+ ${a(e.trim(),300)}`);function K(e){let n=h(e.flatMap(o=>A(o)??[])),r=e.flatMap(({waiver:o,waivers:i=o?[o]:[]})=>i),s=n.slice(0,C).map(o=>`${c(o.how)}

${J(o)}`);return[s.length>0?S("How to make this change without the break",s.join(`

`)):"",r.length>0?S("Declare it in <code>.upgate.yaml</code>",p("yaml",a(B({waivers:r}),12e3))):""]}function te(e,n,r){let s=n!=="thread",{level:o,rule:i,subject:l,file:d,line:$,source:m,message:M,before:k,after:w,copies:v,affected:u=[]}=e,g=W(e),[T,D]=n==="among others"?[]:K([e]),G=[...[...s&&m?[m]:[],...s||m||e.pin?[{file:d,line:$}]:[]].map(t=>`${t.file}:${t.line}`),l,i].map(t=>f(a(t,300))).join(" \xB7 "),N=u.slice(0,y).map(t=>`- ${c(a(`${t.name} (${t.file}:${t.line}): ${t.reason}`,400))}`);return[`**${P[o]}:** ${c(M)}`,n==="alone"&&k?p("diff",`- ${k.text.trim()}${w?`
+ ${w.text.trim()}`:""}`):"",g?`${c(g.caption)}

${p("yaml",g.yaml)}`:"",H(e),[...N,...u.length>y?[`- and ${u.length-y} more`]:[]].join(`
`),c(R(e)??""),c(_(e)??""),c(a(j(e),2e3))+(v?` Also in ${O(v.map(t=>f(a(t,300))))}.`:""),T,r===void 0||!e.fails?z(e):U(r,m!==void 0),D,`<sub>${G}</sub>`].filter(Boolean).join(`

`)}module.exports={a:P,b:S,c:K,d:te};
