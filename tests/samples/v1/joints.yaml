version: 1
joints:
  LeftForeArm: [0.40, 1.20, -0.01]  # elbow
  mixamorig:RightLeg: [-12cm, 470mm, 0.02]
