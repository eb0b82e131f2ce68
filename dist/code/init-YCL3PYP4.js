"use strict";const{a:I,b:x}=require("./chunk-FUDGI3IQ.js");const{d:v}=require("./chunk-QT7UIOEZ.js");require("./chunk-5Y4HJUML.js");const{d:T}=require("./chunk-7OXYWA6W.js");const{d:S}=require("./chunk-PBFRPZFU.js");const{b:F,c:L}=require("./chunk-MYZQ4VMK.js");require("./chunk-TYAGWCND.js");require("./chunk-2O2YKN7A.js");require("./chunk-RDFV2RIC.js");require("./chunk-3Y2WZQOF.js");const{b:$}=require("./chunk-32U236DL.js");const{b:A}=require("./chunk-2U6XRBO3.js");const{c:W}=require("./chunk-UQMJQ6SD.js");const{a:m,b:E}=require("./chunk-4RP2VNUD.js");require("./chunk-2RLJK6UR.js");require("./chunk-SRZS4VRO.js");require("./chunk-3PBPEXLB.js");const{la:O}=require("./chunk-B25UVYJZ.js");const{d:R}=require("./chunk-64GSWJJH.js");require("./chunk-VF52ECG7.js");require("./chunk-YVZKFM32.js");require("./chunk-3NSG6Q7O.js");const{r:w,s:c}=require("./chunk-G3JRHCMO.js");require("./chunk-4BLZKEVE.js");const{I:k,Q:C,w:d}=require("./chunk-W6CZKIR6.js");const{lstatSync:P,mkdirSync:Q,readFileSync:X,writeFileSync:Y}=require("node:fs");const{dirname:Z,join:f}=require("node:path");var g=".github/workflows/upgate.yml",H=`name: upgate
on:
  pull_request:
    types: [opened, synchronize, reopened, edited, labeled, unlabeled]
permissions:
  actions: read
  contents: read
  issues: write
  pull-requests: write
concurrency: upgate-\${{ github.ref }}
jobs:
  upgate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: OWNER/upgate@v0
        with:
          fetch: true
`,h=2;function z({releasedAs:e}){let t=["major","minor","patch"].map(n=>[n,e.filter(r=>r===n).length]),s=w(t.filter(([,n])=>n>0).map(([n,r])=>`${r} in a ${n} release`));return e.length>=h&&e.every(n=>n==="major")?[`# All ${e.length} released breaks went out in major releases, so only such a bump or a waiver lets one in.`,"versioning: semver"]:[...s?[`# Past breaks went out: ${s}.`]:[],"# A break stops the change that makes it. Once declared, it may go into any release but a patch.","versioning: declared"]}function D({stops:e,announced:t}){let s=[...E.declaredBy,"announcement"].join(", "),n=t>=h&&2*t>=e;return[...e>0?[`# ${t} of ${c(e,"past break")} came with an announcement.`]:[],'# With announcement here, "feat!:" in a title or "BREAKING CHANGE:" in a message declares a break.',`${n?"":"# "}declaredBy: [${s}]`]}var j={"new-validation":"only added a check where there was none","alpha-version":"only broke alpha versions"};function V({byCause:e}){let t=e.filter(([n])=>j[n]);return t.length===0?[]:["causes:",...t.flatMap(([n,r])=>[`  # ${c(r,"merged change")} ${j[n]}. With warning, that stops no change.`,`  ${n}: ${r>=h?"warning":"breaking"}`])]}function N(e,t){return`${[[`# Written by upgate init, from the last ${c(t,"change")}.`],z(e),D(e),V(e)].filter(n=>n.length>0).map(n=>n.join(`
`)).join(`

`)}
`}var _=({findings:e})=>e.filter(({fails:t,level:s})=>t&&s==="breaking");function J(e,t,s){let n=new Set(e.must("tag","--contains",s).split(`
`)),r=t.findLastIndex(({name:p})=>n.has(p)),[i,o]=[t[r],t[r+1]],a=r<0?"none":W(o?.version,i?.version,{});return a==="none"?[]:[a]}function B(e,{changes:t}){let s=t.filter(o=>!o.isRepeat&&_(o).length>0),n=F(L(e).filter(({prefix:o})=>o==="")).sort((o,a)=>R(a.version,o.version)),r=o=>a=>_(a).every(p=>p.cause===o),i=Object.keys(O).map(o=>[o,s.filter(r(o)).length]);return{stops:s.length,announced:s.filter(({commit:o})=>T(e,`${o}^`,o)).length,releasedAs:s.flatMap(({commit:o})=>J(e,n,o)),byCause:i.filter(([,o])=>o>0)}}var y=e=>P(e,{throwIfNoEntry:!1})!==void 0;function G(e,t,s){let n=f(e,t);if(y(n))return`Left ${t} as it is.`;let r=k(t).find(i=>i!==""&&P(f(e,i),{throwIfNoEntry:!1})?.isSymbolicLink());if(r!==void 0)throw new d(`${r} is a symbolic link, so ${t} wasn't written.`);return Q(Z(n),{recursive:!0}),Y(n,s,{flag:"wx"}),`Wrote ${t}.`}async function Oe(e){let{git:t,isBare:s}=S(e.repo??".");if(s)throw new d("A bare repository has no folder to write to.");let n=l=>I({...e,...l},x).finally(()=>v("")),r=await n({configText:""}),{changes:i,branch:o,notices:a}=r,p=f(t.folder,m),b=y(p),u=b?C(X(p)):N(B(t,r),i.length);A(m,u);let K=i.filter(({verdict:l})=>l==="breaking"||l==="blocker").map(({commit:l})=>l),{stopped:U}=await n({configText:u,...!b&&{only:new Set(K)}}),q=y(f(t.folder,g)),M=[G(t.folder,m,u),G(t.folder,g,H)+(q?"":" Replace OWNER in it with the account that you take upgate from."),...a,`Of the last ${c(i.length,"change")} on ${o}, upgate would have stopped ${U} with this configuration, and ${r.stopped} without.`,`To see them: upgate replay --last ${e.last} --config ${m}`];process.stdout.write(`${M.map($).join(`
`)}
`)}module.exports={initCommand:Oe};
