for(float n;n++<3.;)o.rg+=FC.xy/r*.2*n/t;o.b=snoise2D(FC.xy/9.);
