float4 main(float2 uv : TEXCOORD0) : SV_Target {  // error: this is HLSL
    return float4(uv, 0, 1);
}
