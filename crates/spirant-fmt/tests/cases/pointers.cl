typedef struct{float4 *at;int n:4;}Span;
__attribute__((reqd_work_group_size(8,1,1)))
kernel void scale(global float *out,global const Span* in,
float factor){
Span s={.n=1,.at=0};
float (*rows)[4];
*out=in->n*factor* *out;
out[get_global_id(0)*2]=(float)-s.n+(s.n+1)-*(global float*)&in[1];
float4 v=(float4)(1,0xe+1,'{',sizeof(int)*2);
if(!out)goto done;
printf("a  =  \"{\"%d\n",s.n&1);
done:
return;
}
