#define TEXT(x) #x
#define show(x) debugPrintfEXT(TEXT(x))
#define same(x) x
void main(){
show(a+b  *c);
same(TEXT)(a+b);
FROM_A_HEADER(a+b,(c*d));max(a+b,c);
assert(a<b);



int line=__LINE__;
a=b+\
  c; // Perhaps continued \
d=e;
f=g; // Not continued \ 
}
