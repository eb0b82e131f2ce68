"use strict";var t=["note","warning","breaking","blocker"];function r(e){return t.indexOf(e)}var a=(e,n)=>r(e)<=r(n)?e:n;function o(e){return r(e)>=r("breaking")}module.exports={a:t,b:r,c:a,d:o};
