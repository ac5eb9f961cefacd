

#version 450   
#define HALF(x) ((x)*0.5)
  #  define TWICE(x) \
	((x)  *  2)



layout (location=0) in vec2 uv;
layout(set=0,binding=0)
uniform U{
mat4 m;   // aligned
float t;  // with this,
          // and more
}u;
const mat2 turn=mat2(
 0.0, -1.0,
 1.0,  0.0
);
const int primes[]={2,3,5};
float
blend(float a,
float b)
{

/*
 * A comment.
 */
if(a<b)
if(a>0.)
a++;
else
--a;
else if(!(a==b))return -a;
else{
a=a>b?-a:b*-1.0+
HALF(b-1.0)
-u . m [0] .x;
}
for(int i=0;i<4;++i)
for(;;)
break;
do
a*=2.0;
while(a<1.0);
do{a/=2.0;}while(a>1.0);
switch(primes[0]){
// Before a label.
case -1:
case 2 :{
a=- -a;
}
break;
default:
    // Within one.
a=1 .x;
}
#ifdef FAST
if(a>b){
#else
if(a>=b){
#endif
[[unroll]]for(int i=0;i<2;i++){}
coopmat<float,3,16,16,0> c=coopmat<float,3,16,16,0>(0.0);
}
#if 0
  Prose (which isn't code,
#endif
// spirant-fmt off
  a  =  b;
// spirant-fmt on
return a;

}

