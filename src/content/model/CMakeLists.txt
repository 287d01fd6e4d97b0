target_sources(throng_objects PRIVATE frames.c model.c motion.c rig.c rig_pose.c space.c)
