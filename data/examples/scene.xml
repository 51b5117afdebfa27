<TEI>
  <div type="scene" n="1.2">
    <head>By the water</head>
    <sp who="#keeper">
      <speaker>Keeper</speaker>
      <l n="1.2.1">The lamp is lit. <stage>He climbs.</stage> Who calls</l>
      <l n="1.2.2">so late across the water?</l>
    </sp>
    <sp who="#gull">
      <speaker>Gull</speaker>
      <l n="1.2.3">Only a gull, and the water is cold.</l>
    </sp>
  </div>
</TEI>
